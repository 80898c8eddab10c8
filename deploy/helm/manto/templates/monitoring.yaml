{{- define "manto.monitoringLabels" -}}
{{ include "manto.labels" . }}
{{- with .Values.monitoring.labels }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- if .Values.monitoring.prometheusOperator }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "manto.name" . }}
  labels: {{- include "manto.monitoringLabels" . | nindent 4 }}
spec:
  # The alerts and the dashboard look for the job `manto`.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "manto.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: http
      path: /q/metrics
    - port: https
      path: /q/metrics
      scheme: https
      tlsConfig:
        serverName: {{ include "manto.host" . }}
        ca:
          secret: {name: {{ include "manto.tlsSecret" . }}, key: ca.crt}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "manto.name" . }}
  labels: {{- include "manto.monitoringLabels" . | nindent 4 }}
spec: {{- .Files.Get "monitoring/alerts.yaml" | nindent 2 }}
{{- end }}

{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "manto.name" . }}-dashboard
  labels:
    {{- include "manto.monitoringLabels" . | nindent 4 }}
    grafana_dashboard: "1"
data:
  manto.json: | {{- .Files.Get "monitoring/dashboard.json" | nindent 4 }}
{{- end }}
