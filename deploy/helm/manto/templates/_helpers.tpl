{{/* Short enough for the longest suffix, and for the hash that a StatefulSet adds in its pods' labels. */}}
{{- define "manto.name" -}}
{{- $name := contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) -}}
{{- $name | trunc 40 | trimSuffix "-" -}}
{{- end }}

{{- define "manto.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Takes a dict of root and role, as do the other templates for one role. */}}
{{- define "manto.roleSelector" -}}
{{ include "manto.selector" .root }}
app.kubernetes.io/component: {{ .role }}
{{- end }}

{{- define "manto.labels" -}}
{{ include "manto.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "manto.adminSecret" -}}
{{ .Values.secrets.admin | default (printf "%s-admin" (include "manto.name" .)) }}
{{- end }}

{{- define "manto.tlsSecret" -}}
{{ .Values.secrets.tls | default (printf "%s-tls" (include "manto.name" .)) }}
{{- end }}

{{- define "manto.clusterTlsSecret" -}}
{{ .Values.secrets.clusterTls | default (printf "%s-cluster-tls" (include "manto.name" .)) }}
{{- end }}

{{/* A name that the gateways' certificate has. */}}
{{- define "manto.host" -}}
{{ include "manto.name" . }}.{{ .Release.Namespace }}.svc
{{- end }}
