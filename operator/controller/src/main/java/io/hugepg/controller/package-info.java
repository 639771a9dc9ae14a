/** What all reconcilers share: configuration, labels, scripts and pod security. */
@NullMarked
package io.hugepg.controller;

import org.jspecify.annotations.NullMarked;
