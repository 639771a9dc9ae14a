/** Warming, huge pages for queries, and benchmarks of the user's own work. */
package io.hugepg.e2e.speed;
