FROM python:3.12-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source

RUN useradd --create-home --uid 1000 coburst
USER coburst
WORKDIR /data
ENTRYPOINT ["coburst"]
CMD ["--help"]
