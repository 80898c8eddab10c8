# Three brokers with TLS, SCRAM and ACLs, for the Strimzi operator (0.49 or later). Apply it in Manto's namespace.
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  labels:
    strimzi.io/cluster: kafka
spec:
  replicas: 3
  roles: [controller, broker]
  storage:
    type: persistent-claim
    size: 100Gi
---
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: kafka
spec:
  kafka:
    listeners:
      - name: tls
        type: internal
        port: 9093
        tls: true
        authentication:
          type: scram-sha-512
    authorization:
      type: simple
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      # A deleted log must not come back empty.
      auto.create.topics.enable: false
  entityOperator:
    userOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: manto-kafka-user
  labels:
    strimzi.io/cluster: kafka
spec:
  authentication:
    type: scram-sha-512
  authorization:
    type: simple
    # Add Read and Describe on each topic that a source reads, and Create and Write on its rejects.
    # Trimming the log needs Delete.
    acls:
      - resource: {type: topic, name: manto., patternType: prefix}
        operations: [Create, Read, Write, Delete, Describe, DescribeConfigs]
      - resource: {type: cluster}
        operations: [Describe]
