package io.virtdrift.testing;

/** A tiny guest that takes all that it can get of one host CPU. */
public final class Spinner {
    /** Real-mode code that jumps to itself. */
    private static final byte[] JUMP_TO_SELF = {(byte) 0xeb, (byte) 0xfe};

    private Spinner() {}

    public static String xml(Lab lab, String name) {
        return lab.bareXml(name, JUMP_TO_SELF, "");
    }

    public static void start(Lab lab, String name) {
        lab.create(xml(lab, name));
    }

    public static void start(Lab lab, String name, int hostCpu) {
        start(lab, name, "<vcpupin vcpu='0' cpuset='" + hostCpu + "'/>");
    }

    /** {@code tuning} is what its {@code cputune} element holds. */
    public static void start(Lab lab, String name, String tuning) {
        lab.create(lab.bareXml(name, JUMP_TO_SELF, "<cputune>" + tuning + "</cputune>"));
    }
}
