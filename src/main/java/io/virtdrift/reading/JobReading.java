package io.virtdrift.reading;

/** Progress of a migration, save, dump or backup. {@code type} is libvirt's {@code virDomainJobType}. */
public record JobReading(
        int type, long elapsedMillis, long remainingMillis, Progress data, Progress memory, Progress file) {
    public static final JobReading NONE = new JobReading(0, 0, 0, Progress.NONE, Progress.NONE, Progress.NONE);

    public record Progress(long totalBytes, long processedBytes, long remainingBytes) {
        public static final Progress NONE = new Progress(0, 0, 0);
    }

    /** Whether the VM's memory is being copied, which slows the guest and is no fault of its own. */
    public boolean migrating() {
        return type != 0 && memory.totalBytes() > 0;
    }
}
