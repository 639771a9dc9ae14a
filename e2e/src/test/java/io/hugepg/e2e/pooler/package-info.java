/** The pooler, under clients that never retry. */
package io.hugepg.e2e.pooler;
