apiVersion: v2
name: manto
description: A CQL database whose indexes and views are never wrong and never stale
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
