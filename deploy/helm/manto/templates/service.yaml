apiVersion: v1
kind: Service
metadata:
  name: {{ include "manto.name" . }}
  labels: {{- include "manto.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "manto.roleSelector" (dict "root" . "role" "gateway") | nindent 4 }}
  ports:
    - {name: cql, port: 9042}
    - {name: https, port: 8080}
