package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Backend;
import java.util.List;

/**
 * What is read from a storage pool's XML.
 *
 * @param path the folder of its volumes; empty if they are reached over the network by QEMU itself
 * @param isFileSystem whether its size is that of the file system at {@code path}
 * @param remote the backend of a pool without a path
 */
record PoolXml(String path, boolean isFileSystem, Backend remote) {
    static PoolXml parse(String xml) {
        XmlElement pool = XmlElement.parse(xml);
        XmlElement source = pool.child("source");
        return new PoolXml(
                pool.child("target").child("path").text(),
                List.of("dir", "fs", "netfs", "vstorage").contains(pool.attribute("type")),
                Backends.remote(
                        pool.attribute("type"),
                        source.child("host"),
                        source.child("name").text()));
    }
}
