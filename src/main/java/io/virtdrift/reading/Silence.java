package io.virtdrift.reading;

/** Who has failed to answer in time about a VM. */
public enum Silence {
    NONE,
    /** Libvirt, or nobody knows: the VM itself may be well. */
    LIBVIRT,
    /** Its QEMU, while libvirt answers. */
    QEMU
}
