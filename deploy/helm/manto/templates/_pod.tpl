{{- define "manto.pod" -}}
{{- $root := .root -}}
{{- $pod := mergeOverwrite (deepCopy $root.Values.pods) (index $root.Values.roles .role) -}}
{{- $gateway := eq .role "gateway" -}}
{{- $scheme := $gateway | ternary "HTTPS" "HTTP" -}}
{{- $secrets := dict "cluster-tls" (include "manto.clusterTlsSecret" $root) -}}
{{- if $gateway }}
{{- $_ := set $secrets "admin" (include "manto.adminSecret" $root) }}
{{- $_ := set $secrets "tls" (include "manto.tlsSecret" $root) }}
{{- end }}
{{- range $root.Values.kafka.mountedSecrets }}
{{- $_ := set $secrets (printf "kafka/%s" .) . }}
{{- end -}}
metadata:
  labels:
    {{- include "manto.labels" $root | nindent 4 }}
    app.kubernetes.io/component: {{ .role }}
  {{- with $pod.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  automountServiceAccountToken: false
  # A Service named manto-kafka would otherwise set MANTO_KAFKA_PORT, which is a setting.
  enableServiceLinks: false
  terminationGracePeriodSeconds: 60
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    runAsGroup: 10001
    fsGroup: 10001
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: {type: RuntimeDefault}
  topologySpreadConstraints:
    {{- range $key := list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
    - topologyKey: {{ $key }}
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels: {{- include "manto.roleSelector" $ | nindent 10 }}
    {{- end }}
  {{- range $field := list "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
  {{- with index $pod $field }}
  {{ $field }}: {{ toJson . }}
  {{- end }}
  {{- end }}
  {{- with $root.Values.image.pullSecrets }}
  imagePullSecrets: {{ toJson . }}
  {{- end }}
  containers:
    - name: manto
      image: "{{ $root.Values.image.repository }}:{{ $root.Values.image.tag | default $root.Chart.AppVersion }}"
      imagePullPolicy: {{ $root.Values.image.pullPolicy }}
      args: [serve]
      env: {{- include "manto.environment" (dict "root" $root "role" .role "pod" $pod) | nindent 8 }}
      ports:
        {{- if $gateway }}
        - {name: cql, containerPort: 9042}
        {{- else }}
        - {name: cluster, containerPort: 7000}
        {{- end }}
        - {name: {{ lower $scheme }}, containerPort: 8080}
      # The HTTP port opens once the process has joined. Copying and replaying shards holds back only readiness.
      startupProbe:
        httpGet: {path: /q/health/live, port: 8080, scheme: {{ $scheme }}}
        periodSeconds: 2
        timeoutSeconds: 2
        failureThreshold: 150
      livenessProbe:
        httpGet: {path: /q/health/live, port: 8080, scheme: {{ $scheme }}}
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: {path: /q/health/ready, port: 8080, scheme: {{ $scheme }}}
        periodSeconds: 5
        timeoutSeconds: 3
      {{- if $gateway }}
      # Time for the Service to stop sending it new connections.
      lifecycle:
        preStop:
          exec: {command: [sleep, "5"]}
      {{- end }}
      resources: {{- toYaml $pod.resources | nindent 8 }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: data, mountPath: /var/lib/manto}
        # LMDB's binding and the compression libraries unpack their native code here.
        - {name: tmp, mountPath: /tmp}
        {{- range $index, $path := keys $secrets | sortAlpha }}
        - {name: secret-{{ $index }}, mountPath: /etc/manto/{{ $path }}, readOnly: true}
        {{- end }}
  volumes:
    {{- if ne .role "storage" }}
    - {name: data, emptyDir: {}}
    {{- end }}
    - {name: tmp, emptyDir: {}}
    {{- range $index, $path := keys $secrets | sortAlpha }}
    - name: secret-{{ $index }}
      secret: {secretName: {{ index $secrets $path | quote }}, defaultMode: 288}
    {{- end }}
{{- end }}
