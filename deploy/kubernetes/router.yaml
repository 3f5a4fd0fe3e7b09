# HAProxy, which clients reach as http://collided:8080.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: collided-router
spec:
  # Never two in a rollout: with different settings, they could send one world to two nodes.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: collided-router}
  template:
    metadata:
      labels: {app.kubernetes.io/name: collided-router}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: haproxy
          image: haproxy:3.0
          ports:
            - {name: http, containerPort: 8080}
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            # In full, since HAProxy's resolver ignores the search domains.
            - name: ROUTER_NODES
              value: collided-nodes.$(NAMESPACE).svc.cluster.local:8080
          # A node answers this, so the router is ready once it has found one.
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            failureThreshold: 300
          livenessProbe:
            tcpSocket: {port: http}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            runAsNonRoot: true
            runAsUser: 99
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: configuration, mountPath: /usr/local/etc/haproxy, readOnly: true}
      volumes:
        - name: configuration
          configMap: {name: collided-router}
---
apiVersion: v1
kind: Service
metadata:
  name: collided
spec:
  selector: {app.kubernetes.io/name: collided-router}
  ports:
    - {name: http, port: 8080, targetPort: http}
