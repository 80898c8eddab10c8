# The chart's Kafka values already fit the brokers of kafka.yaml. This lets the pods call nothing else.
networkPolicy:
  brokers:
    - podSelector:
        matchLabels: {strimzi.io/cluster: kafka}
