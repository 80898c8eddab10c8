# Every service in a container of its own, with three Kafka brokers: docker compose -f deploy/compose.yaml up --build
name: manto

x-broker: &broker
  image: apache/kafka:4.1.2
  restart: unless-stopped
  networks: [inside]
  # Manto's group, which may read Kafka's certificate and no other secret.
  group_add: ["10001"]
  depends_on:
    secrets: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, nc, -z, localhost, "9092"]
    interval: 5s
    retries: 30

x-broker-environment: &broker-environment
  CLUSTER_ID: bWFudG8tY29tcG9zZS0wMQ
  KAFKA_PROCESS_ROLES: broker,controller
  # The image would demand a Java key store for a listener that is called SSL.
  KAFKA_LISTENERS: BROKER://:9092,CONTROLLER://:9093
  KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: BROKER:SSL,CONTROLLER:SSL
  KAFKA_INTER_BROKER_LISTENER_NAME: BROKER
  KAFKA_SSL_CLIENT_AUTH: required
  KAFKA_SSL_KEYSTORE_TYPE: PEM
  KAFKA_SSL_KEYSTORE_LOCATION: /etc/manto/kafka-tls/keystore.pem
  KAFKA_SSL_TRUSTSTORE_TYPE: PEM
  KAFKA_SSL_TRUSTSTORE_LOCATION: /etc/manto/kafka-tls/ca.crt
  KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
  KAFKA_CONTROLLER_QUORUM_VOTERS: 0@broker-0:9093,1@broker-1:9093,2@broker-2:9093
  KAFKA_LOG_DIRS: /var/lib/kafka/data
  KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
  KAFKA_HEAP_OPTS: -Xmx512m

x-member: &member
  image: manto:0.1.0
  pull_policy: never
  restart: unless-stopped
  networks: [inside]
  cap_drop: [ALL]
  volumes: ["secrets:/etc/manto:ro"]
  depends_on:
    secrets: {condition: service_completed_successfully}
    broker-0: {condition: service_healthy}
    broker-1: {condition: service_healthy}
    broker-2: {condition: service_healthy}

x-member-environment: &member-environment
  JAVA_OPTS: -Xmx768m
  MANTO_KAFKA: broker-0:9092,broker-1:9092,broker-2:9092
  MANTO_KAFKA_OPTION: "replication.factor=3;security.protocol=SSL;\
    ssl.keystore.type=PEM;ssl.keystore.location=/etc/manto/kafka-tls/keystore.pem;\
    ssl.truststore.type=PEM;ssl.truststore.location=/etc/manto/kafka-tls/ca.crt"
  MANTO_SHARDS: "3"
  MANTO_LISTEN: 0.0.0.0
  MANTO_CLUSTER_CERT: /etc/manto/cluster-tls/tls.crt
  MANTO_CLUSTER_KEY: /etc/manto/cluster-tls/tls.key
  MANTO_CLUSTER_CA: /etc/manto/cluster-tls/ca.crt

services:
  secrets:
    image: manto:0.1.0
    build: {context: .., dockerfile: deploy/Dockerfile}
    entrypoint: [make-secrets, /etc/manto, gateway]
    environment: {BROKERS: broker-0 broker-1 broker-2}
    network_mode: none
    volumes: ["secrets:/etc/manto"]

  broker-0:
    <<: *broker
    environment: {<<: *broker-environment, KAFKA_NODE_ID: "0", KAFKA_ADVERTISED_LISTENERS: "BROKER://broker-0:9092"}
    volumes: ["secrets:/etc/manto:ro", "broker-0:/var/lib/kafka/data"]
  broker-1:
    <<: *broker
    environment: {<<: *broker-environment, KAFKA_NODE_ID: "1", KAFKA_ADVERTISED_LISTENERS: "BROKER://broker-1:9092"}
    volumes: ["secrets:/etc/manto:ro", "broker-1:/var/lib/kafka/data"]
  broker-2:
    <<: *broker
    environment: {<<: *broker-environment, KAFKA_NODE_ID: "2", KAFKA_ADVERTISED_LISTENERS: "BROKER://broker-2:9092"}
    volumes: ["secrets:/etc/manto:ro", "broker-2:/var/lib/kafka/data"]

  gateway:
    <<: *member
    networks: [inside, default]
    ports: ["127.0.0.1:9042:9042", "127.0.0.1:8080:8080"]
    environment:
      <<: *member-environment
      MANTO_ROLES: gateway
      MANTO_ADVERTISE: gateway
      MANTO_ADMIN_PASSWORD_FILE: /etc/manto/admin/password
      MANTO_TLS_CERT: /etc/manto/tls/tls.crt
      MANTO_TLS_KEY: /etc/manto/tls/tls.key

  storage-0:
    <<: *member
    environment: {<<: *member-environment, MANTO_ROLES: storage, MANTO_ADVERTISE: storage-0}
    volumes: ["secrets:/etc/manto:ro", "storage-0:/var/lib/manto"]
  storage-1:
    <<: *member
    environment: {<<: *member-environment, MANTO_ROLES: storage, MANTO_ADVERTISE: storage-1}
    volumes: ["secrets:/etc/manto:ro", "storage-1:/var/lib/manto"]
  storage-2:
    <<: *member
    environment: {<<: *member-environment, MANTO_ROLES: storage, MANTO_ADVERTISE: storage-2}
    volumes: ["secrets:/etc/manto:ro", "storage-2:/var/lib/manto"]

  ingest:
    <<: *member
    environment: {<<: *member-environment, MANTO_ROLES: ingest, MANTO_ADVERTISE: ingest}
  index:
    <<: *member
    environment: {<<: *member-environment, MANTO_ROLES: index, MANTO_ADVERTISE: index}
  view:
    <<: *member
    environment: {<<: *member-environment, MANTO_ROLES: view, MANTO_ADVERTISE: view}

networks:
  inside: {internal: true}

volumes:
  secrets:
  broker-0:
  broker-1:
  broker-2:
  storage-0:
  storage-1:
  storage-2:
