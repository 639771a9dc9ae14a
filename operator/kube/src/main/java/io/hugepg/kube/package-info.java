/** What the operator and the plugin share: names, labels, and the reading of Kubernetes objects. */
@NullMarked
package io.hugepg.kube;

import org.jspecify.annotations.NullMarked;
