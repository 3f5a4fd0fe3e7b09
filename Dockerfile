# The server's image. docs/deployment.md says how to run it.
#
#     docker build --tag collided .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY deploy/install-dependencies.sh deploy/
RUN deploy/install-dependencies.sh build
COPY . .
RUN make -j"$(nproc)" build/collided \
    && strip build/collided \
    && deploy/package/run-time-packages.sh build/collided >build/packages

FROM ${BASE}
COPY --from=build /source/build/packages /tmp/packages
# The certificates are for checking a database's own.
RUN apt-get -qq update \
    && DEBIAN_FRONTEND=noninteractive xargs --arg-file /tmp/packages \
        apt-get -qq install --yes --no-install-recommends ca-certificates \
    && apt-get clean \
    && rm -rf /var/lib/apt/lists/* /tmp/packages \
    && groupadd --gid 10001 collided \
    && useradd --uid 10001 --gid 10001 --home-dir /data --shell /usr/sbin/nologin collided \
    && install -d -o collided -g collided -m 750 /data
COPY --from=build /source/build/collided /usr/local/bin/collided
COPY LICENSE /usr/local/share/doc/collided/LICENSE

# Variables rather than flags, so that `collided health` reads them too.
ENV COLLIDED_LISTEN=0.0.0.0:8080 COLLIDED_DATA=/data
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["collided", "health"]
ENTRYPOINT ["collided"]
