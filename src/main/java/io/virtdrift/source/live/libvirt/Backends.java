package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Backend;
import java.util.Map;
import java.util.function.Function;

/** Names the storage behind a {@code <source>} of a domain's XML. */
final class Backends {
    private final Function<String, Backend> ofPath;
    private final Map<String, PoolXml> pools;

    Backends(Function<String, Backend> ofPath, Map<String, PoolXml> pools) {
        this.ofPath = ofPath;
        this.pools = pools;
    }

    Backend of(XmlElement source) {
        String protocol = source.attribute("protocol");
        if (!protocol.isEmpty()) {
            return remote(protocol, source.child("host"), source.attribute("name"));
        }
        PoolXml pool = pools.get(source.attribute("pool"));
        if (pool != null) {
            return pool.path().isEmpty() ? pool.remote() : ofPath(pool.path() + "/" + source.attribute("volume"));
        }
        return ofPath(source.attribute("file") + source.attribute("dev") + source.attribute("dir"));
    }

    Backend ofPath(String path) {
        return ofPath.apply(path);
    }

    /** Secrets, cookies and queries are in other elements and attributes, which are never read. */
    static Backend remote(String protocol, XmlElement host, String name) {
        String server = host.attribute("name").replaceFirst(".*@", "") + host.attribute("socket");
        String first = name.split("/", -1)[0];
        return switch (protocol) {
            // Hosts list the monitors in any order, so the pool stands alone.
            case "rbd" -> new Backend("ceph", first, false);
            case "iscsi", "gluster" -> new Backend(protocol, server + ":" + first, false);
            case "nfs" ->
                new Backend(protocol, server + ":" + name.substring(0, Math.max(0, name.lastIndexOf('/'))), false);
            default ->
                new Backend(
                        protocol,
                        host.attribute("port").isEmpty() ? server : server + ":" + host.attribute("port"),
                        false);
        };
    }
}
