# shellcheck shell=bash
# The lab's storage provisioner: every volume is a folder, offered as a `local` PersistentVolume.

PROVISIONER=hugepg.io/lab

# A volume of the class "sized" is a tmpfs, which enforces its size and can grow while in use. Mounted below a shared
# mount point, it reaches the nodes that are already running.
share_volumes() {
  mkdir -p "$STATE/volumes"
  mount --bind --make-private "$STATE/volumes" "$STATE/volumes"
  mount --make-shared "$STATE/volumes"
}

unshare_volumes() { ! mountpoint -q "$STATE/volumes" || umount --recursive --lazy "$STATE/volumes"; }

bytes() { numfmt --from=auto "${1/k/K}"; }

create_storage_classes() {
  kube apply -f - >/dev/null <<YAML
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: $PROVISIONER
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: sized}
provisioner: $PROVISIONER
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: shared}
provisioner: $PROVISIONER
volumeBindingMode: Immediate
allowVolumeExpansion: true
YAML
}

# create_volume NAME NAMESPACE CLAIM CLASS SIZE MODES NODE: a NODE of "-" means every node.
create_volume() {
  local path=$STATE/volumes/$1 where="operator: In, values: [$7]"
  # A watch may repeat a claim, and a volume that exists may have grown since.
  [[ ! -e $path.created ]] || return 0
  mkdir -p "$path"
  [[ $4 != sized ]] || mountpoint -q "$path" || mount -t tmpfs -o "size=$(bytes "$5"),mode=755" none "$path" || return
  if [[ $7 == - ]]; then
    where="operator: Exists"
    chmod 777 "$path"
  fi
  kube apply --server-side --validate=false -f - <<YAML && touch "$path.created"
apiVersion: v1
kind: PersistentVolume
metadata:
  name: $1
  annotations: {pv.kubernetes.io/provisioned-by: $PROVISIONER}
spec:
  claimRef: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: "$2", name: "$3", uid: "${1#pvc-}"}
  storageClassName: "$4"
  capacity: {storage: "$5"}
  accessModes: [$6]
  persistentVolumeReclaimPolicy: Delete
  local: {path: $path}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - {key: kubernetes.io/hostname, $where}
YAML
}

# expand_volume NAME NAMESPACE CLAIM SIZE
expand_volume() {
  local capacity="{\"capacity\": {\"storage\": \"$4\"}}"
  ! mountpoint -q "$STATE/volumes/$1" || mount -o "remount,size=$(bytes "$4")" "$STATE/volumes/$1" || return
  kube patch pv "$1" -p "{\"spec\": $capacity}" &&
    kube patch pvc -n "$2" "$3" --subresource=status -p "{\"status\": $capacity}"
}

delete_volume() {
  [[ $1 =~ ^pvc-[0-9a-f-]+$ ]] || return 0
  ! mountpoint -q "$STATE/volumes/$1" || umount --lazy "$STATE/volumes/$1"
  rm -rf "${STATE:?}/volumes/$1"{,.created} && kube delete pv "$1" --ignore-not-found --wait=false
}

# watch_for RESOURCE FILTER: the jq filter turns each object into one of the calls above, or nothing.
watch_for() {
  local call
  kube get "$1" -A --watch --output-watch-events -o json |
    jq --unbuffered -r --arg us "$PROVISIONER" \
      "select(.type != \"DELETED\") | .object | (.metadata.annotations // {}) as \$notes | $2 | join(\" \")" |
    while read -ra call; do
      for _ in 1 2 3; do
        "${call[@]}" </dev/null && break
        sleep 1
      done
    done
}

# shellcheck disable=SC2016
provision() {
  forever watch_for pvc '
    select($notes["volume.kubernetes.io/storage-provisioner"] == $us and .metadata.deletionTimestamp == null)
    | .spec.resources.requests.storage as $size
    | if .spec.volumeName == null then
        ["create_volume", "pvc-" + .metadata.uid, .metadata.namespace, .metadata.name, .spec.storageClassName, $size,
          (.spec.accessModes | join(",")), $notes["volume.kubernetes.io/selected-node"] // "-"]
      elif .status.phase == "Bound" and .status.capacity.storage != $size then
        ["expand_volume", .spec.volumeName, .metadata.namespace, .metadata.name, $size]
      else empty end' &
  forever watch_for pv '
    select($notes["pv.kubernetes.io/provisioned-by"] == $us and .status.phase == "Released"
      and .spec.persistentVolumeReclaimPolicy == "Delete")
    | ["delete_volume", .metadata.name]'
}
