# shellcheck shell=bash
# An S3 server for backups: SeaweedFS, with the bucket `backups`. It is installed when it is first started.

S3_PORT=8333

create_store() {
  local dir=$STATE/s3
  mkdir -p "$dir/data"
  logged openssl openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=s3 -keyout "$dir/tls.key" \
    -out "$dir/ca.crt" -addext "subjectAltName=IP:$NET.1"
  openssl rand -hex 16 | tr -d '\n' >"$dir/secret-key"
  jq -n --rawfile key "$dir/secret-key" '{identities: [{name: "lab", actions: ["Admin", "Read", "Write", "List"],
    credentials: [{accessKey: "lab", secretKey: $key}]}]}' >"$dir/identities.json"
}

store_answers() {
  echo "s3.bucket.create -name backups" |
    nsenter --net="/run/netns/$CONTROL" timeout 10 "$LAB/s3/bin/weed" shell -master="$NET.1:9333" &&
    [[ -n $(nsenter --net="/run/netns/$CONTROL" ss -Hltn "sport = :$S3_PORT") ]]
}

# Prints the folder that holds its ca.crt and secret-key.
start_store() {
  local dir=$STATE/s3
  if stopped s3; then
    locked tools conda_install s3 seaweedfs=4.18
    [[ -e $dir/identities.json ]] || create_store
    control_daemon s3 "$LAB/s3/bin/weed" server -dir="$dir/data" -ip="$NET.1" -master.volumeSizeLimitMB=1024 \
      -volume.max=64 -s3 -s3.port="$S3_PORT" -s3.config="$dir/identities.json" -s3.cert.file="$dir/ca.crt" \
      -s3.key.file="$dir/tls.key" -s3.localSocket="$dir/s3.sock" -filer.localSocket="$dir/filer.sock"
    await 120 "the S3 server" store_answers
  fi
  echo "$dir"
}
