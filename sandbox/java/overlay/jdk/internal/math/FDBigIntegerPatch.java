package jdk.internal.math;

/** No program sees one of these, and printing it would bring in all of BigInteger. */
class FDBigIntegerPatch {
    @Override
    public String toString() {
        return "FDBigInteger";
    }
}
