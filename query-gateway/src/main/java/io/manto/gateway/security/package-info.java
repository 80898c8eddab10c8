/**
 * Who may do what: logins, roles, and the one check that every statement passes. Passwords are hashed on a thread of
 * their own; the rest runs on the caller's.
 */
@NullMarked
package io.manto.gateway.security;

import org.jspecify.annotations.NullMarked;
