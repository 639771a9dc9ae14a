/** The suite in which a real Prometheus scrapes the lab. */
@NullMarked
package io.hugepg.e2e.monitoring;

import org.jspecify.annotations.NullMarked;
