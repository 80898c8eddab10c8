<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.manto</groupId>
        <artifactId>manto</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>manto-server</artifactId>
    <description>The Quarkus application and the manto command</description>

    <dependencies>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-query-gateway</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-storage-node</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-index-service</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-view-service</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-ingest-service</artifactId>
        </dependency>
        <dependency>
            <groupId>info.picocli</groupId>
            <artifactId>picocli</artifactId>
        </dependency>
        <dependency>
            <groupId>io.quarkus</groupId>
            <artifactId>quarkus-smallrye-health</artifactId>
        </dependency>
        <dependency>
            <groupId>io.quarkus</groupId>
            <artifactId>quarkus-micrometer-registry-prometheus</artifactId>
        </dependency>
        <dependency>
            <groupId>org.apache.kafka</groupId>
            <artifactId>kafka_2.13</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-core</artifactId>
            <type>test-jar</type>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-commit-log</artifactId>
            <type>test-jar</type>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>org.apache.cassandra</groupId>
            <artifactId>java-driver-core</artifactId>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>com.tngtech.archunit</groupId>
            <artifactId>archunit</artifactId>
            <scope>test</scope>
        </dependency>
    </dependencies>
</project>
