FROM python:3.13-slim AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
ENV UV_PROJECT_ENVIRONMENT=/opt/legion UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The libraries come first, so that a change to Legion alone doesn't fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.13-slim
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --create-home legion && install -d -o legion -g legion -m 700 /data
COPY --from=build /opt/legion /opt/legion
ENV PATH=/opt/legion/bin:$PATH LEGION_DATA=/data PYTHONUNBUFFERED=1
USER legion
WORKDIR /home/legion
EXPOSE 8000
CMD ["legion", "service", "web", "--host", "0.0.0.0", "--port", "8000"]
