{{- if lt (int .Values.roles.storage.count) (int .Values.replicas) }}
{{- fail "roles.storage.count must be at least `replicas`, since each copy of a shard needs a node of its own" }}
{{- end }}
{{- $role := dict "root" . "role" "storage" }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "manto.name" . }}-storage
  labels: {{- include "manto.labels" . | nindent 4 }}
spec:
  serviceName: {{ include "manto.name" . }}-storage
  replicas: {{ .Values.roles.storage.count }}
  # A node may need a peer to become ready. Updates still go one at a time, each waiting until the last has caught up.
  podManagementPolicy: Parallel
  minReadySeconds: 10
  selector:
    matchLabels: {{- include "manto.roleSelector" $role | nindent 6 }}
  template: {{- include "manto.pod" $role | nindent 4 }}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.volume.storageClassName }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.volume.size }}}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "manto.name" . }}-storage
  labels: {{- include "manto.labels" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "manto.roleSelector" $role | nindent 4 }}
  ports:
    - {name: cluster, port: 7000}
