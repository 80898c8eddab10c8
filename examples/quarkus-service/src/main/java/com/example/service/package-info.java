/** A REST service that keeps its orders in Manto. */
package com.example.service;
