/** What Patroni is told, and what it says. */
@NullMarked
package io.hugepg.controller.patroni;

import org.jspecify.annotations.NullMarked;
