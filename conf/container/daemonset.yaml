# virtdrift on each node that runs libvirtd, as with OpenStack-Helm. Set the image and the node selector.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: virtdrift
spec:
  selector:
    matchLabels: {app: virtdrift}
  template:
    metadata:
      labels: {app: virtdrift}
    spec:
      nodeSelector: {openstack-compute-node: enabled}
      # QEMU's threads and the VMs' ports are read from the kernel.
      hostPID: true
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      automountServiceAccountToken: false
      initContainers:
        # The kubelet makes a hostPath folder for root alone.
        - name: own-state
          image: virtdrift
          command: [chown, "65534:65534", /var/lib/virtdrift]
          securityContext:
            runAsUser: 0
            capabilities: {drop: [ALL], add: [CHOWN]}
          volumeMounts:
            - {name: state, mountPath: /var/lib/virtdrift}
      containers:
        - name: virtdrift
          image: virtdrift
          args: [run, "--web.listen-address=:9177"]
          ports:
            - {name: metrics, containerPort: 9177}
          livenessProbe:
            httpGet: {path: /-/healthy, port: metrics}
            initialDelaySeconds: 30
          readinessProbe:
            httpGet: {path: /-/ready, port: metrics}
          resources:
            requests: {cpu: 20m, memory: 128Mi}
            limits: {memory: 768Mi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: libvirt, mountPath: /run/libvirt, readOnly: true}
            - {name: cgroup, mountPath: /sys/fs/cgroup, readOnly: true}
            - {name: state, mountPath: /var/lib/virtdrift}
      volumes:
        - {name: libvirt, hostPath: {path: /run/libvirt, type: Directory}}
        - {name: cgroup, hostPath: {path: /sys/fs/cgroup, type: Directory}}
        - {name: state, hostPath: {path: /var/lib/virtdrift, type: DirectoryOrCreate}}
