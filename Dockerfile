FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system cardsite \
    && install --directory --owner cardsite --mode 700 /data

USER cardsite
ENV CARDSITE_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://localhost:8000/healthz')"]
CMD ["cardsite", "serve", "--host", "0.0.0.0"]
