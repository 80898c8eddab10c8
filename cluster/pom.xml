<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.manto</groupId>
        <artifactId>manto</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>manto-cluster</artifactId>
    <description>Membership, placement, and calls between the services of a cluster</description>

    <dependencies>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-core</artifactId>
        </dependency>
        <dependency>
            <groupId>io.manto</groupId>
            <artifactId>manto-commit-log</artifactId>
        </dependency>
        <dependency>
            <groupId>io.grpc</groupId>
            <artifactId>grpc-netty</artifactId>
        </dependency>
        <dependency>
            <groupId>io.netty</groupId>
            <artifactId>netty-handler</artifactId>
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
