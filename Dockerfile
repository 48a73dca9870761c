FROM python:3.13-slim

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN python3 -m venv /opt/stateroom && /opt/stateroom/bin/pip install --no-cache-dir /source
RUN useradd --uid 10001 stateroom && install -d -o stateroom -m 700 /data

USER 10001
ENV PATH=/opt/stateroom/bin:$PATH STATEROOM_DB=sqlite:////data/stateroom.db STATEROOM_PORT=8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD python3 -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:$STATEROOM_PORT/healthz')"
ENTRYPOINT ["stateroom"]
CMD ["serve"]
