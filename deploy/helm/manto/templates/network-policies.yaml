{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "manto.name" . }}-members
  labels: {{- include "manto.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "manto.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if .Values.networkPolicy.brokers }}, Egress{{ end }}]
  ingress:
    - from:
        - podSelector:
            matchLabels: {{- include "manto.selector" . | nindent 14 }}
      ports: [{port: 7000}]
    {{- /* An empty `from` would let in everyone. */}}
    {{- with .Values.networkPolicy.scrapers }}
    - from: {{ toJson . }}
      ports: [{port: 8080}]
    {{- end }}
  {{- with .Values.networkPolicy.brokers }}
  egress:
    - to: {{ toJson . }}
    - to:
        - podSelector:
            matchLabels: {{- include "manto.selector" $ | nindent 14 }}
      ports: [{port: 7000}]
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
  {{- end }}
{{- with .Values.networkPolicy.clients }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "manto.name" $ }}-clients
  labels: {{- include "manto.labels" $ | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "manto.roleSelector" (dict "root" $ "role" "gateway") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from: {{ toJson . }}
      ports: [{port: 9042}, {port: 8080}]
{{- end }}
{{- end }}
