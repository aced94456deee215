package io.virtdrift.cli.command;

import io.virtdrift.daemon.Daemon;
import io.virtdrift.reading.Source;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.source.live.LiveSource;
import io.virtdrift.source.live.libvirt.LibvirtOptions;
import io.virtdrift.support.Clocks;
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
                new LibvirtOptions(
                        libvirt.uri(),
                        settings.sampleInterval(),
                        libvirt.timeout(),
                        libvirt.kernelReadings(),
                        libvirt.riskDiskStalls()),
                Clocks::now);
        return new Daemon(settings, options::load, host, Daemon.Mode.LIVE).serve();
    }
}
