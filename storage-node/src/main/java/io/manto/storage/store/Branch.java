package io.manto.storage.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An inner node of the write buffer's tree. It is immutable, so a root is a version of the tree's shape. */
final class Branch extends TreeNode {
    private static final int MAX_CHILDREN = 64;

    private final TreeNode[] children;
    /** The head of each child's lower bound. */
    private final long[] heads;

    private final int leafCount;

    private Branch(Branch original, TreeNode[] children, long[] heads, int leafCount) {
        super(original.lower, original.upper, original.prefixLength);
        this.children = children;
        this.heads = heads;
        this.leafCount = leafCount;
    }

    Branch(TreeNode... children) {
        this(children[0].lower, children[children.length - 1].upper, children);
    }

    private Branch(byte[] lower, byte @Nullable [] upper, TreeNode[] children) {
        super(lower, upper, Keys.sharedBetween(lower, upper));
        this.children = children;
        this.heads = new long[children.length];
        int leaves = 0;
        for (int i = 0; i < children.length; i++) {
            heads[i] = head(children[i].lower);
            leaves += children[i].leafCount();
        }
        this.leafCount = leaves;
    }

    @Override
    int leafCount() {
        return leafCount;
    }

    TreeNode childFor(byte[] key) {
        return children[route(key)];
    }

    TreeNode childBelow(byte @Nullable [] key) {
        if (key == null || Arrays.equals(key, upper)) {
            return children[children.length - 1];
        }
        int at = route(key);
        return children[at > 0 && Arrays.equals(key, children[at].lower) ? at - 1 : at];
    }

    int leavesBefore(byte[] key) {
        int at = route(key);
        if (!(children[at] instanceof Branch child)) {
            return at;
        }
        int leaves = child.leavesBefore(key);
        for (int i = 0; i < at; i++) {
            leaves += children[i].leafCount();
        }
        return leaves;
    }

    @Override
    Replacement rebuild(byte[] key, Arena arena) {
        int at = route(key);
        int otherLeaves = leafCount - children[at].leafCount();
        Replacement replacement = children[at].rebuild(key, arena);
        TreeNode left = replacement.left();
        TreeNode right = replacement.right();
        TreeNode[] nodes = Arrays.copyOf(children, children.length + (right == null ? 0 : 1));
        nodes[at] = left;
        if (right == null) {
            return new Replacement(new Branch(this, nodes, heads, otherLeaves + left.leafCount()), null);
        }
        System.arraycopy(children, at + 1, nodes, at + 2, children.length - at - 1);
        nodes[at + 1] = right;
        if (nodes.length > MAX_CHILDREN) {
            int half = nodes.length / 2;
            return new Replacement(
                    new Branch(Arrays.copyOf(nodes, half)), new Branch(Arrays.copyOfRange(nodes, half, nodes.length)));
        }
        long[] moreHeads = Arrays.copyOf(heads, nodes.length);
        System.arraycopy(heads, at + 1, moreHeads, at + 2, heads.length - at - 1);
        moreHeads[at + 1] = head(right.lower);
        int leaves = otherLeaves + left.leafCount() + right.leafCount();
        return new Replacement(new Branch(this, nodes, moreHeads, leaves), null);
    }

    private int route(byte[] key) {
        long head = head(key);
        int low = 0;
        int high = heads.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            long other = heads[middle];
            if (other == head ? Arrays.compareUnsigned(children[middle].lower, key) <= 0 : other < head) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private long head(byte[] key) {
        return Keys.head(key, prefixLength, key.length);
    }
}
