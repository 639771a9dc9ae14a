/** Patroni's configuration, its state and its REST API. */
@NullMarked
package io.hugepg.controller.patroni;

import org.jspecify.annotations.NullMarked;
