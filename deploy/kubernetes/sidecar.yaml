# A server of its own beside each game server, at http://localhost:8080. It listens on the pod's
# loopback, so it needs no token, and its worlds end with the pod. Put your own image in `game`.
#
# An init container that always restarts is Kubernetes' sidecar (1.29 or later): it is ready
# before the game starts, and is stopped after it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: game
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: game}
  template:
    metadata:
      labels: {app.kubernetes.io/name: game}
    spec:
      initContainers:
        - name: collided
          image: collided:1.1.0
          restartPolicy: Always
          env:
            - {name: COLLIDED_LISTEN, value: "127.0.0.1:8080"}
            # The default counts the machine's cores, not the pod's share of them.
            - {name: COLLIDED_LOOPS, value: "1"}
          # The kubelet cannot reach the pod's loopback, so the probes run inside.
          startupProbe:
            exec: {command: [collided, health]}
            periodSeconds: 1
            timeoutSeconds: 4
            failureThreshold: 60
          livenessProbe:
            exec: {command: [collided, health]}
            timeoutSeconds: 4
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 256Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: collided-data, mountPath: /data}
      containers:
        - name: game
          image: your-game-server
          env:
            - {name: COLLIDED_URL, value: "http://localhost:8080"}
      volumes:
        - {name: collided-data, emptyDir: {}}
