package io.virtdrift.cli.terminal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What this process's output is connected to. The JDK cannot tell this for one stream alone. */
public enum StandardStream {
    OUT("/dev/fd/1"),
    ERR("/dev/fd/2");

    private static final int TYPE_BITS = 0xf000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xc000;

    private final String path;

    StandardStream(String path) {
        this.path = path;
    }

    public boolean isTerminal() {
        try {
            return Path.of(path).toRealPath().toString().matches("/dev/(pts/|tty|console).*");
        } catch (IOException noDevice) {
            return false;
        }
    }

    boolean isPipe() {
        try {
            int type = (Integer) Files.getAttribute(Path.of(path), "unix:mode") & TYPE_BITS;
            return type == PIPE || type == SOCKET;
        } catch (IOException closed) {
            return false;
        }
    }
}
