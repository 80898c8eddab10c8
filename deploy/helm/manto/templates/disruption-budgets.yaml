{{- range $name := keys .Values.roles | sortAlpha }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "manto.name" $ }}-{{ $name }}
  labels: {{- include "manto.labels" $ | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "manto.roleSelector" (dict "root" $ "role" $name) | nindent 6 }}
{{- end }}
