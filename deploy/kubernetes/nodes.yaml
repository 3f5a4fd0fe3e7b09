# The nodes, which keep nothing but what is in PostgreSQL, and the name that lists them.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: collided-node
spec:
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: collided-node}
  template:
    metadata:
      labels: {app.kubernetes.io/name: collided-node}
    spec:
      automountServiceAccountToken: false
      # The service named collided would otherwise set variables that begin with COLLIDED_.
      enableServiceLinks: false
      # Requests in flight have 30 s to arrive, and 5 s of work.
      terminationGracePeriodSeconds: 40
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: collided-node}
      containers:
        - name: collided
          image: collided
          ports:
            - {name: http, containerPort: 8080}
          env:
            - name: COLLIDED_TOKEN
              valueFrom:
                secretKeyRef: {name: collided, key: token}
            - name: COLLIDED_STORE
              valueFrom:
                secretKeyRef: {name: collided, key: store}
            - name: COLLIDED_JWT_SECRET
              valueFrom:
                secretKeyRef: {name: collided, key: jwt-secret, optional: true}
            # The default counts the machine's cores, not the pod's share of them.
            - name: COLLIDED_LOOPS
              valueFrom:
                resourceFieldRef: {resource: requests.cpu}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
          # No limit on CPU, as a throttled tick is a late one. The server keeps to 3/4 of the
          # limit on memory.
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
# Headless, so that the name has an address for each node. The router sees for itself which are
# ready; one that left the name would have its requests cut off, and come back to other worlds.
apiVersion: v1
kind: Service
metadata:
  name: collided-nodes
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: collided-node}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: collided-node
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: collided-node}
