{{- /* A generated Secret keeps the data that the cluster already has, and outlives the release as the volumes do. */}}
{{- define "manto.generatedSecret" }}
{{- $existing := lookup "v1" "Secret" .root.Release.Namespace .name }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ .name }}
  labels: {{- include "manto.labels" .root | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
{{- if .hosts }}
type: kubernetes.io/tls
{{- end }}
data:
  {{- if $existing }}
  {{- toYaml $existing.data | nindent 2 }}
  {{- else if .hosts }}
  {{- /* Each has an authority of its own, so that the one cannot pass for the other. */}}
  {{- $authority := genCA (printf "%s authority" .name) 3650 }}
  {{- $certificate := genSignedCert .name (list "127.0.0.1") .hosts 3650 $authority }}
  ca.crt: {{ b64enc $authority.Cert }}
  tls.crt: {{ b64enc $certificate.Cert }}
  tls.key: {{ b64enc $certificate.Key }}
  {{- else }}
  password: {{ randAlphaNum 32 | b64enc | quote }}
  {{- end }}
{{- end }}

{{- if not .Values.secrets.admin }}
{{- include "manto.generatedSecret" (dict "root" . "name" (include "manto.adminSecret" .)) }}
{{- end }}

{{- if not .Values.secrets.tls }}
{{- $name := include "manto.name" . }}
{{- $host := include "manto.host" . }}
{{- $hosts := list "localhost" $name (printf "%s.%s" $name .Release.Namespace) $host (printf "%s.cluster.local" $host) }}
{{- $hosts = concat $hosts .Values.secrets.hosts }}
{{- include "manto.generatedSecret" (dict "root" . "name" (include "manto.tlsSecret" .) "hosts" $hosts) }}
{{- end }}

{{- if not .Values.secrets.clusterTls }}
{{- $hosts := list "manto-cluster" }}
{{- include "manto.generatedSecret" (dict "root" . "name" (include "manto.clusterTlsSecret" .) "hosts" $hosts) }}
{{- end }}
