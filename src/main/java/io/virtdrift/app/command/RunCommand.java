package io.virtdrift.app.command;

import io.virtdrift.app.daemon.Daemon;
import io.virtdrift.app.settings.Settings;
import io.virtdrift.app.settings.SettingsOptions;
import io.virtdrift.collect.Clocks;
import io.virtdrift.collect.LiveSource;
import io.virtdrift.model.Source;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Each setting is a key in the settings file and a flag; the flag wins. Without libvirt, the host is still watched.",
            "",
            "  virtdrift run --web.listen-address=:9177",
            ""
        })
public final class RunCommand implements Callable<Integer> {
    @Mixin
    private final SettingsOptions options = new SettingsOptions("");

    @Override
    public Integer call() {
        Settings settings = options.load();
        Settings.Libvirt libvirt = settings.libvirt();
        Source host = new LiveSource(
                libvirt.uri(), settings.sampleInterval(), libvirt.timeout(), libvirt.kernelReadings(), Clocks::now);
        return new Daemon(settings, host, Daemon.Mode.LIVE).serve();
    }
}
