FROM python:3.12-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source

# Compiled code is kept in /cache. It is open like /tmp, since the container may run as any user.
RUN useradd --create-home --uid 1000 coburst && mkdir --mode 1777 /cache
ENV COBURST_CACHE=/cache
USER coburst
WORKDIR /data
ENTRYPOINT ["coburst"]
CMD ["--help"]
