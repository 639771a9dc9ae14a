/** Standby clusters, in a second namespace that stands for another region. */
package io.hugepg.e2e.standby;
