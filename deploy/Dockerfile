# The one image for every role. From the repository's root: docker build -f deploy/Dockerfile -t manto:0.1.0 .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --quiet -Dquick --projects server --also-make package

FROM eclipse-temurin:17-jre
RUN useradd --uid 10001 --user-group --no-create-home manto \
    && install -d -o manto -g manto /var/lib/manto /etc/manto
COPY --from=build /source/server/target/quarkus-app /opt/manto/lib
COPY server/src/main/dist/bin/manto deploy/make-secrets /opt/manto/bin/
ENV PATH=/opt/manto/bin:$PATH MANTO_DATA_DIR=/var/lib/manto/data
USER 10001:10001
WORKDIR /var/lib/manto
# CQL; gRPC, REST, health and metrics; calls between services.
EXPOSE 9042 8080 7000
ENTRYPOINT ["manto"]
CMD ["serve"]
