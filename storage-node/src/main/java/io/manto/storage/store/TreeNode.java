package io.manto.storage.store;

import org.jspecify.annotations.Nullable;

/** A node of the write buffer's B-tree, which covers the keys of {@code [lower, upper)} for all its life. */
abstract sealed class TreeNode permits Branch, Leaf {
    /** What takes a node's place: one node, or two. */
    record Replacement(TreeNode left, @Nullable TreeNode right) {}

    final byte[] lower;
    final byte @Nullable [] upper;
    /** The bytes that all keys here share, and that heads therefore skip. */
    final int prefixLength;

    TreeNode(byte[] lower, byte @Nullable [] upper, int prefixLength) {
        this.lower = lower;
        this.upper = upper;
        this.prefixLength = prefixLength;
    }

    abstract int leafCount();

    /** Makes new nodes in which the key's leaf has room again. The old ones stay as they are, for their readers. */
    abstract Replacement rebuild(byte[] key, Arena arena);

    final Leaf leafFor(byte[] key) {
        TreeNode node = this;
        while (node instanceof Branch branch) {
            node = branch.childFor(key);
        }
        return (Leaf) node;
    }

    /** The leaf of the keys just below this one, or the last leaf. */
    final Leaf leafBelow(byte @Nullable [] key) {
        TreeNode node = this;
        while (node instanceof Branch branch) {
            node = branch.childBelow(key);
        }
        return (Leaf) node;
    }
}
