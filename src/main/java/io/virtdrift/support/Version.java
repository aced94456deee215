package io.virtdrift.support;

import java.util.Objects;
import picocli.CommandLine.IVersionProvider;

/** The release, from the jar's manifest. */
public final class Version implements IVersionProvider {
    public static String number() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unreleased");
    }

    @Override
    public String[] getVersion() {
        return new String[] {"virtdrift " + number()};
    }
}
