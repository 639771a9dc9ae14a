# shellcheck shell=bash
# Stores for backups, each installed when it is first started: SeaweedFS for S3, and Azurite for Azure. Both have a
# bucket `backups`.

S3_PORT=8333
PLAIN_S3_PORT=8334
AZURE_PORT=10000
AZURITE=azurite@3.37.0

# create_store FOLDER
create_store() {
  local dir=$1
  mkdir -p "$dir/data"
  logged openssl openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=s3 -keyout "$dir/tls.key" \
    -out "$dir/ca.crt" -addext "subjectAltName=IP:$NET.1"
  openssl rand -hex 16 | tr -d '\n' >"$dir/secret-key"
}

write_identities() {
  local dir=$STATE/s3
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
    [[ -e $dir/identities.json ]] || { create_store "$dir" && write_identities; }
    control_daemon s3 "$LAB/s3/bin/weed" server -dir="$dir/data" -ip="$NET.1" -master.volumeSizeLimitMB=1024 \
      -volume.max=64 -s3 -s3.port="$PLAIN_S3_PORT" -s3.port.https="$S3_PORT" -s3.config="$dir/identities.json" \
      -s3.cert.file="$dir/ca.crt" -s3.key.file="$dir/tls.key" -s3.localSocket="$dir/s3.sock" \
      -filer.localSocket="$dir/filer.sock"
    await 120 "the S3 server" store_answers
  fi
  echo "$dir"
}

install_azurite() {
  conda_install azurite nodejs=22
  [[ -e $LAB/azurite/lib/node_modules/azurite ]] ||
    PATH=$LAB/azurite/bin:$PATH logged azurite npm install --global --prefix "$LAB/azurite" --ignore-scripts "$AZURITE"
}

# The account's key is these bytes, in base64.
create_container() {
  local dir=$STATE/azure date signature
  date=$(LC_ALL=C date -u '+%a, %d %b %Y %T GMT')
  signature=$(printf 'PUT\n\n\n\n\n\n\n\n\n\n\n\nx-ms-date:%s\nx-ms-version:2021-08-06\n/lab/lab/backups\nrestype:container' "$date" |
    openssl dgst -sha256 -hmac "$(<"$dir/secret-key")" -binary | base64)
  nsenter --net="/run/netns/$CONTROL" curl --noproxy '*' -s -o /dev/null -w '%{http_code}' --cacert "$dir/ca.crt" -X PUT \
    -H "x-ms-date: $date" -H 'x-ms-version: 2021-08-06' -H "Authorization: SharedKey lab:$signature" \
    "https://$NET.1:$AZURE_PORT/lab/backups?restype=container" | grep -qE '201|409'
}

# Prints the folder that holds its ca.crt and account-key.
start_azure() {
  local dir=$STATE/azure
  if stopped azure; then
    locked tools install_azurite
    [[ -e $dir/account-key ]] || { create_store "$dir" && base64 -w0 "$dir/secret-key" >"$dir/account-key"; }
    control_daemon azure env AZURITE_ACCOUNTS="lab:$(<"$dir/account-key")" "$LAB/azurite/bin/node" \
      "$LAB/azurite/bin/azurite-blob" --blobHost "$NET.1" --blobPort "$AZURE_PORT" --location "$dir/data" --silent \
      --cert "$dir/ca.crt" --key "$dir/tls.key" --disableTelemetry --skipApiVersionCheck
    await 120 Azurite create_container
  fi
  echo "$dir"
}
