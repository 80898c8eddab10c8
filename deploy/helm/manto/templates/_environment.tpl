{{/* A role's settings. `manto cluster` gives its processes the same variables, and ChartIT compares the two. */}}
{{- define "manto.environment" -}}
{{- $values := .root.Values -}}
- name: MANTO_NODE_NAME
  valueFrom:
    fieldRef: {fieldPath: metadata.name}
- name: MANTO_ADVERTISE
  valueFrom:
    fieldRef: {fieldPath: status.podIP}

{{- /* Kubernetes puts each secret in place of its $(NAME), so that none is in the manifest. */}}
{{- $kafkaOptions := list "client.id=$(MANTO_NODE_NAME)" }}
{{- range $name, $value := $values.kafka.options }}
{{- $text := kindIs "string" $value | ternary $value (toJson $value) }}
{{- $kafkaOptions = append $kafkaOptions (printf "%s=%s" $name (replace "$" "$$" $text)) }}
{{- end }}
{{- range $name, $secret := $values.kafka.secretOptions }}
{{- $variable := printf "KAFKA_%s" (upper $name | replace "." "_") }}
{{- $kafkaOptions = append $kafkaOptions (printf "%s=$(%s)" $name $variable) }}
- name: {{ $variable }}
  valueFrom:
    secretKeyRef: {{ toJson $secret }}
{{- end }}

{{- $settings := dict
  "JAVA_OPTS" .pod.javaOptions
  "MANTO_ROLES" .role
  "MANTO_DATA_DIR" "/var/lib/manto/data"
  "MANTO_KAFKA" (required "kafka.bootstrapServers must name the brokers" $values.kafka.bootstrapServers)
  "MANTO_KAFKA_OPTION" (join ";" $kafkaOptions)
  "MANTO_SHARDS" $values.shards
  "MANTO_FSYNC" $values.fsync
  "MANTO_LISTEN" "0.0.0.0"
  "MANTO_HTTP_PORT" 8080
  "MANTO_CLUSTER_CERT" "/etc/manto/cluster-tls/tls.crt"
  "MANTO_CLUSTER_KEY" "/etc/manto/cluster-tls/tls.key"
  "MANTO_CLUSTER_CA" "/etc/manto/cluster-tls/ca.crt" }}
{{- if eq .role "gateway" }}
{{- $_ := set $settings "MANTO_CQL_PORT" 9042 }}
{{- $_ := set $settings "MANTO_ADMIN_PASSWORD_FILE" "/etc/manto/admin/password" }}
{{- $_ := set $settings "MANTO_TLS_CERT" "/etc/manto/tls/tls.crt" }}
{{- $_ := set $settings "MANTO_TLS_KEY" "/etc/manto/tls/tls.key" }}
{{- else }}
{{- $_ := set $settings "MANTO_CLUSTER_PORT" 7000 }}
{{- end }}
{{- if eq .role "storage" }}
{{- $_ := set $settings "MANTO_REPLICAS" $values.replicas }}
{{- end }}
{{- range $name, $value := mergeOverwrite $settings .pod.env }}
- name: {{ $name }}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- end }}
