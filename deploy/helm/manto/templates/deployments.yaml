{{- range $name := list "gateway" "ingest" "index" "view" }}
{{- $role := dict "root" $ "role" $name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "manto.name" $ }}-{{ $name }}
  labels: {{- include "manto.labels" $ | nindent 4 }}
spec:
  replicas: {{ (index $.Values.roles $name).count }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- include "manto.roleSelector" $role | nindent 6 }}
  template: {{- include "manto.pod" $role | nindent 4 }}
{{- end }}
