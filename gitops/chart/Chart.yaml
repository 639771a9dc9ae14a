apiVersion: v2
name: shop
description: An example of an application's chart that holds its database.
version: 1.0.0
