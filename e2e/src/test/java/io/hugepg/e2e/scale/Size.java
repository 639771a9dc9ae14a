package io.hugepg.e2e.scale;

/** How large a Kubernetes cluster is. All else follows from its nodes. */
record Size(int nodes) {
    Size {
        if (nodes < 20 || nodes > 9_990 || nodes % 10 != 0) {
            throw new IllegalArgumentException("Give a multiple of 10 from 20 to 9990 nodes, not " + nodes);
        }
    }

    int pods() {
        return nodes * 10;
    }

    int clusters() {
        return nodes / 10;
    }
}
