/** A program that feeds a Manto table through a Kafka topic. */
package com.example.producer;
