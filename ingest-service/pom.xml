<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.manto</groupId>
        <artifactId>manto</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>manto-ingest-service</artifactId>
    <description>Kafka sources, bulk loads and the parts of logged batches</description>

    <dependencies>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-core</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-cql</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-commit-log</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-delivery</artifactId>
        </dependency>
        <dependency>
            <groupId>de.siegmar</groupId>
            <artifactId>fastcsv</artifactId>
        </dependency>
        <dependency>
            <groupId>commons-io</groupId>
            <artifactId>commons-io</artifactId>
        </dependency>
        <dependency>
            <groupId>io.micrometer</groupId>
            <artifactId>micrometer-core</artifactId>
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
    </dependencies>
</project>
