# The cluster on Kubernetes. It needs a PostgreSQL, and a secret that names it:
#
#     kubectl create secret generic collided --from-literal=token=$(openssl rand -hex 32) \
#         --from-literal=store=postgres://USER:PASSWORD@HOST/DATABASE
#     kubectl apply -k deploy
#
# This file lies beside haproxy.cfg, as kustomize reads nothing above its own folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kubernetes/nodes.yaml
  - kubernetes/router.yaml
configMapGenerator:
  - name: collided-router
    files: [haproxy.cfg]
images:
  # Put the name that you pushed the image under in `newName`.
  - {name: collided, newName: collided, newTag: 1.1.0}
