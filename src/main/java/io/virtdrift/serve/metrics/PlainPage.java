package io.virtdrift.serve.metrics;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A page of metrics that is written out as it is sent. */
public final class PlainPage {
    private final List<Section> sections;

    PlainPage(List<Section> sections) {
        this.sections = sections;
    }

    /** Writing the page twice costs less than the small chunks in which the server sends a body of unknown length. */
    public long bytes() throws IOException {
        return writeTo(OutputStream.nullOutputStream());
    }

    /** Returns the number of bytes. */
    public long writeTo(OutputStream out) throws IOException {
        TextOutput text = new TextOutput(out);
        for (Section section : sections) {
            section.writeTo(text);
        }
        text.flush();
        return text.flushedBytes();
    }
}
