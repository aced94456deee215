<domain type='kvm' id='7'>
  <name>instance-0000002a</name>
  <uuid>6f1c2a52-7d0e-4c53-9d55-0b8f5e2d1a01</uuid>
  <metadata>
    <other:instance xmlns:other="http://example.org/other"><other:zone>a</other:zone></other:instance>
    <nova:instance xmlns:nova="http://openstack.org/xmlns/libvirt/nova/1.1">
      <nova:package version="29.0.1"/>
      <nova:name>shop "front" &lt;é&gt;</nova:name>
      <nova:flavor name="m1.large"><nova:memory>8192</nova:memory></nova:flavor>
      <nova:owner>
        <nova:user uuid="u-1">deploy</nova:user>
        <nova:project uuid="p-1">shop</nova:project>
      </nova:owner>
    </nova:instance>
  </metadata>
  <memory unit='KiB'>8388608</memory>
  <vcpu placement='static' cpuset='0-3,^2' current='2'>4</vcpu>
  <cputune>
    <quota>50000</quota>
    <vcpupin vcpu='0' cpuset='8,10-11'/>
  </cputune>
  <os><type arch='x86_64' machine='pc-q35-8.2'>hvm</type></os>
  <devices>
    <disk type='network' device='disk'>
      <driver name='qemu' type='raw' cache='writeback' discard='unmap'/>
      <source protocol='rbd' name='volumes/volume-1'><host name='192.0.2.1' port='6789'/></source>
      <target dev='vda' bus='virtio'/>
      <serial>volume-1</serial>
    </disk>
    <disk type='block' device='lun'>
      <driver name='qemu' type='raw'/>
      <source dev='/dev/mapper/mpatha'/>
      <target dev='sda' bus='scsi'/>
    </disk>
    <disk type='block' device='disk'><target dev='sdb' bus='scsi'/></disk>
    <disk type='file' device='cdrom'><target dev='sdc' bus='sata'/></disk>
    <interface type='bridge'>
      <mac address='fa:16:3e:00:00:01'/>
      <source bridge='br-int'/>
      <target dev='tap1'/>
      <model type='virtio'/>
      <mtu size='1442'/>
    </interface>
    <interface type='direct'><mac address='fa:16:3e:00:00:02'/><source dev='eth0'/><target dev='macvtap0'/></interface>
    <interface type='hostdev'><mac address='fa:16:3e:00:00:03'/></interface>
    <interface type='hostdev'><mac address='fa:16:3e:00:00:04'/></interface>
    <memballoon model='virtio'><stats period='10'/></memballoon>
  </devices>
</domain>
