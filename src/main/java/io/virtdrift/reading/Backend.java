package io.virtdrift.reading;

/**
 * The storage behind a disk, under a name that is the same on every host that shares it. It holds no credentials.
 *
 * @param kind {@code ceph}, {@code nfs}, {@code lvm}, {@code local}, or else a protocol or a type of file system
 * @param name the Ceph pool, NFS export, volume group, mount point or server
 * @param local whether it is known to be in this machine, where no other machine can stall it
 */
public record Backend(String kind, String name, boolean local) {
    public static final Backend UNKNOWN = new Backend("unknown", "", false);

    /** Whether its name means the same storage on other hosts. */
    public boolean isShared() {
        return !local && !name.isEmpty();
    }

    /** Such as "ceph volumes". */
    public String describe() {
        return (kind + " " + name).strip();
    }
}
